package io.cairn.upkeep;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import java.util.Arrays;
import java.util.Locale;

/** Whether a region that has grown too large is split, and which rows must stay together. */
public sealed interface SplitPolicy {
  /** The key at which to cut, given one that would make even pieces. */
  default ByteString align(ByteString key) {
    return key;
  }

  /** Regions are split only on request. */
  record Disabled() implements SplitPolicy {}

  /** Any two rows may be parted. */
  record BySize() implements SplitPolicy {}

  /** Rows that share their first bytes stay together. */
  record Prefix(int length) implements SplitPolicy {
    @Override
    public ByteString align(ByteString key) {
      return ByteString.wrap(Arrays.copyOf(key.array(), Math.min(length, key.length())));
    }
  }

  /** Rows that are alike up to the first delimiter stay together. */
  record Delimited(ByteString delimiter) implements SplitPolicy {
    @Override
    public ByteString align(ByteString key) {
      int size = delimiter.length();
      for (int at = 0; at + size <= key.length(); at++) {
        if (Arrays.equals(key.array(), at, at + size, delimiter.array(), 0, size)) {
          return new Prefix(at + size).align(key);
        }
      }
      return key;
    }
  }

  static SplitPolicy parse(String text) {
    String[] parts = text.split(":", 2);
    String argument = parts.length == 2 ? parts[1] : "";
    return switch (parts[0].toLowerCase(Locale.ROOT) + (argument.isEmpty() ? "" : ":")) {
      case "size" -> new BySize();
      case "disabled" -> new Disabled();
      case "prefix:" -> new Prefix(Quantities.count("the length of a prefix", argument, 1));
      case "delimiter:" -> new Delimited(BinaryText.parse(argument));
      default ->
          throw Quantities.wrong(
              Setting.SPLIT_POLICY, "size, prefix:LENGTH, delimiter:TEXT or disabled", text);
    };
  }
}
