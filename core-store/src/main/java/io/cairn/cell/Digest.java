package io.cairn.cell;

import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** A hash of some values, which is equal only if they are. */
public final class Digest {
  private final MessageDigest hash = DigestUtils.getSha256Digest();
  private final ByteBuilder number = new ByteBuilder();

  public Digest add(long value) {
    hash.update(number.clear().putLong(value).array(), 0, Long.BYTES);
    return this;
  }

  private Digest add(ByteView bytes) {
    add(bytes.length());
    hash.update(bytes.array(), bytes.offset(), bytes.length());
    return this;
  }

  /** Adds the text of a value, which must show all of it. */
  public Digest addText(@Nullable Object value) {
    return add(ByteString.utf8(String.valueOf(value)).view());
  }

  public Digest add(KeyRanges keys) {
    add(keys.ranges().size());
    keys.ranges().forEach(range -> add(range.start().view()).add(range.stop().view()));
    return this;
  }

  /** The hash in hexadecimal. Nothing is added after this. */
  public String finish() {
    return HexFormat.of().formatHex(hash.digest());
  }
}
