package io.cairn.input;

import java.io.Serializable;

/**
 * What stands between the fields of a CSV file.
 *
 * @param padded whether a space follows the character, as in {@code id, name}
 */
record Separator(char character, boolean padded) implements Serializable {
  @Override
  public String toString() {
    return character == '\t' ? "tabs" : "'" + character + "'";
  }
}
