package io.cairn.load;

import io.cairn.cell.ByteView;
import io.cairn.hfile.CellExtra;
import io.cairn.write.DuplicateKeyException;
import io.cairn.write.RegionWriter;
import io.cairn.write.RowLayout;
import io.cairn.write.RowSorter;
import io.cairn.write.SortedRowWriter;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One attempt at sorting a writer's bins into HFiles, in a scratch folder of its own. */
final class BinWriter implements Work.Writer {
  /** How many bytes of a bin are sorted in memory. */
  static final String SORT_BYTES = "cairn.sort.bytes";

  private static final int DEFAULT_SORT_BYTES = 32 << 20;
  private static final int PROGRESS_MASK = 0xFFFF;

  private final int index;
  private final Task task;
  private final String directory = WriteReport.newDirectory();
  private final RowSorter sorter;
  private final RegionWriter files;
  private final SortedRowWriter rows;
  private int currentBin;
  private int sorted;
  private boolean inVain;
  private @Nullable DuplicateKeyException conflict;

  BinWriter(WritePlan plan, int index, Task task) throws IOException {
    RowLayout layout = plan.layout();
    this.index = index;
    this.task = task;
    this.sorter =
        new RowSorter(task.conf().getInt(SORT_BYTES, DEFAULT_SORT_BYTES), task.spillDirectory());
    this.files =
        new RegionWriter(
            task.scratch().fs(),
            task.scratch().path(directory),
            plan.families(),
            plan.regions(),
            layout.tagged() ? Set.of(CellExtra.TAGS) : Set.of(),
            RegionWriter.DEFAULT_FILE_BYTES);
    this.rows = new SortedRowWriter(layout, plan.timestamp(), files);
  }

  @Override
  public void add(int bin, ByteView chunk) throws IOException {
    inVain |= bin < 0;
    if (bin != currentBin) {
      writeBin();
      currentBin = bin;
    }
    if (!inVain && conflict == null) {
      sorter.add(chunk);
    }
  }

  private void writeBin() throws IOException {
    try {
      if (!inVain && conflict == null) {
        sorter.drain(
            row -> {
              rows.accept(row);
              if ((++sorted & PROGRESS_MASK) == 0) {
                task.progress(0);
              }
            });
      }
    } catch (DuplicateKeyException e) {
      conflict = e;
    }
  }

  @Override
  public void finish() throws IOException {
    writeBin();
    if (conflict != null) {
      new WriteReport(directory, List.of(), 0, 0, conflict).post(index, task);
    } else if (!inVain) {
      rows.flush();
      new WriteReport(directory, files.finish(), rows.rows(), rows.duplicates(), null)
          .post(index, task);
    }
  }

  @Override
  public void close() throws IOException {
    try (sorter) {
      files.close();
    }
  }
}
