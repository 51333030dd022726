package io.cairn.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An immutable string of bytes, in unsigned lexicographic order. */
public final class ByteString implements Comparable<ByteString>, Serializable {
  private static final long serialVersionUID = 1L;

  /** No bytes. As the bound of a range, no bound. */
  public static final ByteString EMPTY = new ByteString(new byte[0]);

  private final byte[] bytes;

  private ByteString(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Takes ownership of the array, which nobody may change afterwards. */
  public static ByteString wrap(byte[] bytes) {
    return new ByteString(bytes);
  }

  /** The UTF-8 of some text. */
  public static ByteString utf8(String text) {
    return new ByteString(text.getBytes(UTF_8));
  }

  /** The string's own array: read it, never write it. */
  public byte[] array() {
    return bytes;
  }

  /** The number of bytes. */
  public int length() {
    return bytes.length;
  }

  /** Whether it has no bytes. */
  public boolean isEmpty() {
    return bytes.length == 0;
  }

  /** A new view on the whole string. */
  public ByteView view() {
    return ByteView.of(bytes);
  }

  /** These bytes, and then those of the suffix. */
  public ByteString concat(ByteString suffix) {
    byte[] joined = Arrays.copyOf(bytes, bytes.length + suffix.bytes.length);
    System.arraycopy(suffix.bytes, 0, joined, bytes.length, suffix.bytes.length);
    return new ByteString(joined);
  }

  /** The least string that is greater than this one. */
  public ByteString successor() {
    return new ByteString(Arrays.copyOf(bytes, bytes.length + 1));
  }

  /** The bytes read as UTF-8. */
  public String toUtf8() {
    return new String(bytes, UTF_8);
  }

  @Override
  public int compareTo(ByteString other) {
    return Arrays.compareUnsigned(bytes, other.bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ByteString that && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  /** The bytes in the form of {@link BinaryText}, which {@link BinaryText#parse} reads back. */
  @Override
  public String toString() {
    return view().toString();
  }
}
