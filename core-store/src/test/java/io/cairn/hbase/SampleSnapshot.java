package io.cairn.hbase;

import static io.cairn.hbase.HBaseRoot.entry;
import static io.cairn.hbase.HBaseRoot.half;
import static io.cairn.hbase.HBaseRoot.region;
import static io.cairn.hbase.HBaseRoot.rows;

import io.cairn.cell.Cell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A small snapshot with a plain file, a link, both halves of a split, and a merge. */
public final class SampleSnapshot {
  private SampleSnapshot() {}

  /** Lays it out under an HBase root, and returns its folder. */
  public static Path write(Path folder) throws IOException {
    HBaseRoot root = new HBaseRoot(folder);
    Region plain = region("", "c");
    Region parent = new Region(HBaseRoot.TABLE, 1, region("c", "k").range(), true);
    Region merged = new Region(HBaseRoot.TABLE, 2, region("p", "").range(), true);
    long first = write(root.path("data", plain, "a1"), rows("plain", "a", "b"));
    long second = write(root.path("archive/data", plain, "a2"), rows("linked", "aa", "ab", "ba"));
    long halved = write(root.path("data", parent, "b1"), rows("split", "c", "e", "f", "g", "j"));
    long whole = write(root.path("archive/data", merged, "c1"), rows("merged", "p", "q", "z"));
    String reference = "b1." + parent.encodedName();
    root.set("VERSIONS", "3")
        .list(plain, entry("a1", first), entry("t=" + plain.encodedName() + "-a2", second))
        .list(parent, entry("b1", halved))
        .list(region("c", "f"), entry(reference, halved).bytes(2, half("f", false)))
        .list(region("f", "k"), entry(reference, halved).bytes(2, half("f", true)))
        .list(region("k", ""), entry("c1." + merged.encodedName(), whole).bytes(2, half("p", true)))
        .publish();
    return root.snapshot;
  }

  private static long write(Path file, List<Cell> cells) throws IOException {
    HBaseRoot.write(file, cells);
    return Files.size(file);
  }
}
