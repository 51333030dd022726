package io.cairn.it.s3;

import io.cairn.cell.ByteString;
import io.cairn.hfile.ProtoMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.hadoop.io.MD5Hash;

/**
 * A snapshot of one region as {@code ExportSnapshot} lays it out, with its files in the archive.
 */
final class ArchivedSnapshot {
  private ArchivedSnapshot() {}

  /** Moves the HFiles of a family's folder under {@code root}, and lists them in a snapshot. */
  static void write(Path root, String name, Path family) throws IOException {
    ByteString familyName = ByteString.utf8(family.getFileName().toString());
    ProtoMessage.Builder store = message().bytes(1, familyName);
    try (Stream<Path> files = Files.list(family)) {
      for (Path file : files.toList()) {
        ByteString fileName = ByteString.utf8(file.getFileName().toString());
        store.bytes(2, message().bytes(1, fileName).number(3, Files.size(file)).build());
      }
    }
    Path region = root.resolve("archive/data/default/t/" + MD5Hash.digest("t,,1"));
    Files.move(family, Files.createDirectories(region).resolve(family.getFileName()));

    ProtoMessage.Builder table =
        message().bytes(1, ByteString.utf8("default")).bytes(2, ByteString.utf8("t"));
    ProtoMessage.Builder info = message().number(1, 1).bytes(2, table.build());
    ProtoMessage.Builder manifest =
        message()
            .bytes(1, message().bytes(3, message().bytes(1, familyName).build()).build())
            .bytes(2, message().bytes(2, info.build()).bytes(3, store.build()).build());
    ProtoMessage.Builder description = message().bytes(1, ByteString.utf8(name)).number(5, 2);
    Path snapshot = Files.createDirectories(root.resolve(".hbase-snapshot").resolve(name));
    Files.write(snapshot.resolve(".snapshotinfo"), description.build().array());
    Files.write(snapshot.resolve("data.manifest"), manifest.build().array());
  }

  private static ProtoMessage.Builder message() {
    return new ProtoMessage.Builder();
  }
}
