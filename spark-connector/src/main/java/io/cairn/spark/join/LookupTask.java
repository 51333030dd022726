package io.cairn.spark.join;

import io.cairn.mirror.MirrorSplit;
import io.cairn.plan.ScanSplit;
import java.util.List;
import org.apache.spark.Partition;

/**
 * A task of a lookup join.
 *
 * @param split the table's rows in its bins
 * @param mirrored the same rows in the mirror, if the task is to read them there
 */
record LookupTask(
    int index, LookupShare share, ScanSplit split, List<MirrorSplit> mirrored, List<String> hosts)
    implements Partition {
  TableRows open(LookupWork work) {
    return mirrored.isEmpty() ? new FetchedRows(split, work) : new MirroredRows(mirrored, work);
  }
}
