package io.cairn.hfile;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes an HFile that names the files it replaces, as HBase's compactions do. */
public final class CompactionOutput {
  private CompactionOutput() {}

  public static void write(Path path, List<Cell> cells, String... inputs) throws IOException {
    // With no bloom filter, the file info is the last block, and can grow.
    HFileOptions options =
        HFileOptions.DEFAULT.withBloom(BloomType.NONE).withCompression(Compression.NONE);
    MemoryFile plain = MemoryFile.of(cells, options);
    ProtoMessage.Builder names = new ProtoMessage.Builder();
    List.of(inputs).forEach(name -> names.bytes(1, ByteString.utf8(name)));
    ByteString event = new ByteBuilder().putInt(ProtoMessage.MAGIC).put(names.build()).copy();
    Trailer trailer = Trailer.read(ByteView.of(plain.bytes), plain.name());

    Files.createDirectories(path.getParent());
    try (HFileReader reader = plain.open();
        Codec codec = new Codec.Identity();
        OutputStream out = Files.newOutputStream(path)) {
      reader.info().put("COMPACTION_EVENT_KEY", event);
      out.write(plain.bytes, 0, (int) trailer.fileInfoOffset());
      new BlockWriter(out, codec).write(BlockType.FILE_INFO, reader.info().toPayload());
      out.write(trailer.toBytes());
    }
  }
}
