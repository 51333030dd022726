package io.cairn.load;

import io.cairn.cell.SplitPoints;
import io.cairn.table.NewFile;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a load did. Records read are those loaded, the duplicates and the rejected.
 *
 * @param version that of the table; zero for a folder, and for a run that published nothing
 * @param rejects the folder of rejected records, if there were any
 */
public record LoadSummary(
    long read,
    long loaded,
    long duplicates,
    long rejected,
    SplitPoints regions,
    List<NewFile> files,
    long version,
    @Nullable Path rejects) {

  /** The file in {@link #rejects} that gives each record's place and reason. */
  public static final String REASONS = "_reasons.txt";

  public long bytes() {
    return files.stream().mapToLong(file -> file.summary().length()).sum();
  }
}
