package io.cairn.upkeep;

import io.cairn.cell.BinaryText;
import io.cairn.cell.ByteString;
import io.cairn.cell.Bytes;
import io.cairn.error.Quantities;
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
      int at = Bytes.indexOf(key.array(), 0, key.length(), delimiter.array());
      return at < 0 ? key : new Prefix(at + delimiter.length()).align(key);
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
