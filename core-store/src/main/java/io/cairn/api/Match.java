package io.cairn.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.cell.ByteView;
import io.cairn.cell.KeyRanges;
import java.util.Locale;
import java.util.regex.Pattern;

/** A test of a key, a name or a value: HBase's comparators. Programs may write their own. */
@FunctionalInterface
public interface Match {
  /** The bytes hold only during the call. */
  boolean test(ByteView bytes);

  /** Row keys outside these cannot pass, and a scan does not read them. */
  default KeyRanges keys() {
    return KeyRanges.ALL;
  }

  /** Passes what this one fails. A scan cannot narrow its keys by it. */
  default Match negate() {
    return bytes -> !test(bytes);
  }

  /** Just these bytes. */
  static Match equalTo(byte[] value) {
    return of(Compare.EQUAL, value);
  }

  /** Just the UTF-8 of this text. */
  static Match equalTo(String value) {
    return equalTo(value.getBytes(UTF_8));
  }

  /** Compares all the bytes. */
  static Match of(Compare compare, byte[] value) {
    return new Comparison(compare, Mutation.copy(value), false);
  }

  /** Compares only as many leading bytes as are given. */
  static Match prefix(Compare compare, byte[] prefix) {
    return new Comparison(compare, Mutation.copy(prefix), true);
  }

  /** UTF-8 text that holds this text, in any letter case. */
  static Match containing(String text) {
    String wanted = text.toLowerCase(Locale.ROOT);
    return bytes -> bytes.toUtf8().toLowerCase(Locale.ROOT).contains(wanted);
  }

  /** UTF-8 text in which the pattern is found. */
  static Match regex(Pattern pattern) {
    return bytes -> pattern.matcher(bytes.toUtf8()).find();
  }
}
