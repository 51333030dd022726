package io.cairn.verify;

import io.cairn.error.CorruptFileException;
import io.cairn.fs.FileSystems;
import io.cairn.hfile.HFileCheck;
import io.cairn.hfile.HFileReader;
import io.cairn.table.MirrorPart;
import io.cairn.table.TableLog;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.hadoop.fs.Path;

/** Checks the two files of a part of the mirror. Each check returns the length of its file. */
record PartCheck(TableLog table, MirrorPart part) {
  long checkRows() throws IOException {
    Path path = table.layout().mirrorRows(part.name());
    try (CheckedInputStream in = new CheckedInputStream(table.fs().open(path), new CRC32C())) {
      long length = in.transferTo(OutputStream.nullOutputStream());
      boolean sums = part.checksum() < 0 || part.checksum() == in.getChecksum().getValue();
      if (length != part.length() || !sums) {
        throw new CorruptFileException(FileSystems.display(path), "it fails its checksum");
      }
      return length;
    }
  }

  long checkKeys() throws IOException {
    Path path = table.layout().mirrorKeys(part.name());
    try (HFileReader file = HFileReader.open(table.fs(), path)) {
      HFileCheck.run(file, cell -> {});
      Tally.requireWithin(file, part.range());
      return file.length();
    }
  }
}
