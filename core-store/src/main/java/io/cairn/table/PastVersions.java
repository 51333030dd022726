package io.cairn.table;

import io.cairn.error.CairnException;
import io.cairn.error.CorruptFileException;
import io.cairn.table.VersionFiles.Stored;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/** The versions before the newest: those from the floor on, and the tagged ones below it. */
record PastVersions(VersionFiles files) {
  TableVersion version(long number, TableVersion latest) throws IOException {
    if (number == latest.number()) {
      return latest;
    }
    latest.lineage().require(number, latest.number(), files.layout());
    try {
      return files.load(files.read(number));
    } catch (CorruptFileException e) {
      // Vacuum makes the copy before it deletes the files that it stands for.
      Stored copy = files.find(files.layout().taggedVersion(number), number);
      if (copy == null || !copy.delta().isCheckpoint()) {
        throw e;
      }
      return files.load(copy.delta());
    }
  }

  TableVersion at(Instant time, TableVersion latest) throws IOException {
    long floor = latest.lineage().floor();
    long number = numberAt(time, latest);
    if (number < floor) {
      String problem =
          floor == 1
              ? "table %s did not exist at %s: it was created at %s"
              : "table %s has no version of %s: the oldest that it keeps is of %s";
      throw new CairnException(
          problem.formatted(files.layout(), time, files.read(floor).commit().time()));
    }
    return version(number, latest);
  }

  /** One less than the floor if the time is before it. */
  long numberAt(Instant time, TableVersion latest) throws IOException {
    long low = latest.lineage().floor() - 1;
    long high = latest.number();
    while (low < high) {
      long middle = high - (high - low) / 2;
      if (files.read(middle).commit().time().isAfter(time)) {
        high = middle - 1;
      } else {
        low = middle;
      }
    }
    return low;
  }

  List<CommitInfo> history(TableVersion latest) throws IOException {
    long floor = latest.lineage().floor();
    List<CommitInfo> commits = new ArrayList<>();
    for (long tagged : new TreeSet<>(latest.lineage().tags().values()).headSet(floor)) {
      commits.add(version(tagged, latest).commit());
    }
    for (long number = floor; number <= latest.number(); number++) {
      commits.add(files.read(number).commit());
    }
    return commits;
  }
}
