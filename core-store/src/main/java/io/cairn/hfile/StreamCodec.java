package io.cairn.hfile;

import io.airlift.compress.bzip2.BZip2HadoopStreams;
import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** A codec whose stored payload is one stream in the algorithm's own format. */
interface StreamCodec extends Codec {
  int STEP = 256 << 10;

  InputStream open(InputStream stored) throws IOException;

  @Override
  default ByteView decompress(ByteView stored, int size, ByteBuilder scratch) throws IOException {
    try (InputStream in =
        open(new ByteArrayInputStream(stored.array(), stored.offset(), stored.length()))) {
      // One byte more than is due takes the stream to its end, where it checks its own checksum.
      for (int read = 0; read >= 0 && scratch.length() <= size; ) {
        scratch.setLength(scratch.length() + read);
        int wanted = Math.max(0, Math.min(STEP, size - scratch.length())) + 1;
        read = in.read(scratch.reserve(wanted + BlockLayout.PADDING), scratch.length(), wanted);
      }
    }
    return scratch.view();
  }

  /** One gzip member. */
  final class Gzip implements StreamCodec {
    private static final int BUFFER_SIZE = 8 << 10;

    private final ByteArrayOutputStream member = new ByteArrayOutputStream();

    @Override
    public InputStream open(InputStream stored) throws IOException {
      // With all its input at hand, zlib keeps no window of its own.
      return new GZIPInputStream(stored, Math.max(1, Math.min(STEP, stored.available())));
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

  /** One bzip2 stream. */
  final class Bzip2 implements StreamCodec {
    @Override
    public InputStream open(InputStream stored) {
      return new BZip2HadoopStreams().createInputStream(stored);
    }
  }
}
