package io.cairn.fs;

import java.util.UUID;
import java.util.regex.Pattern;

/** The 32 hex digits, as in HBase, with which the name of each of a table's files begins. */
public final class FileIds {
  private static final int LENGTH = 32;
  private static final Pattern ID = Pattern.compile("[0-9a-f]{" + LENGTH + "}");

  private FileIds() {}

  public static String next() {
    return UUID.randomUUID().toString().replace("-", "");
  }

  public static boolean isId(String name) {
    return ID.matcher(name).matches();
  }

  /** Whether a name is an id and then a suffix. */
  public static boolean isId(String name, String suffix) {
    return name.length() == LENGTH + suffix.length()
        && name.endsWith(suffix)
        && isId(name.substring(0, LENGTH));
  }
}
