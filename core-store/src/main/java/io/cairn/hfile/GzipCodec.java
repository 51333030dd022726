package io.cairn.hfile;

import static io.cairn.hfile.Format.check;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.cell.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Gzip. HBase writes the plainest form, below; any other is read as a stream.
 *
 * <pre>
 * 1F 8B 08 00, six bytes that do not matter, DEFLATE stream, CRC-32 and size, both little-endian
 * </pre>
 */
final class GzipCodec implements StreamCodec {
  private static final int PLAIN_HEADER = 0x1F8B0800;
  private static final int HEADER_SIZE = 10;
  private static final int TRAILER_SIZE = 8;
  private static final int BUFFER_SIZE = 8 << 10;

  private final ByteArrayOutputStream member = new ByteArrayOutputStream();
  private final CRC32 crc = new CRC32();
  private @Nullable Inflater inflater;

  @Override
  public ByteView decompress(ByteView stored, int size, ByteBuilder scratch) throws IOException {
    byte[] in = stored.array();
    int length = stored.length() - HEADER_SIZE - TRAILER_SIZE;
    long trailer = length < 0 ? 0 : Bytes.getLittleEndianLong(in, stored.end() - TRAILER_SIZE);
    if (size > LARGEST_TRUSTED_SIZE
        || trailer >>> Integer.SIZE != size
        || Bytes.getInt(in, stored.offset()) != PLAIN_HEADER) {
      return StreamCodec.super.decompress(stored, size, scratch);
    }
    if (inflater == null) {
      inflater = new Inflater();
    }
    byte[] out = scratch.reserve(size + BlockLayout.PADDING);
    scratch.setLength(inflater.inflate(in, stored.offset() + HEADER_SIZE, length, out, size));
    crc.reset();
    crc.update(out, 0, scratch.length());
    check((int) crc.getValue() == (int) trailer, "fails the checksum of gzip");
    return scratch.view();
  }

  @Override
  public InputStream open(InputStream stored) throws IOException {
    return new GZIPInputStream(stored, BUFFER_SIZE);
  }

  @Override
  public void compress(ByteView payload, ByteBuilder out) throws IOException {
    member.reset();
    try (OutputStream gzip = new GZIPOutputStream(member, BUFFER_SIZE)) {
      gzip.write(payload.array(), payload.offset(), payload.length());
    }
    out.put(member.toByteArray());
  }
}
