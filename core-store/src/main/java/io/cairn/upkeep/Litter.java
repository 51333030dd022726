package io.cairn.upkeep;

import io.cairn.fs.FileSystems;
import io.cairn.log.LogFolder;
import io.cairn.table.DataFile;
import io.cairn.table.Job;
import io.cairn.table.MirrorPart;
import io.cairn.table.TableLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * All that vacuum might delete in a table's folder. It lists only the places where Cairn writes,
 * and there only the names that Cairn gives.
 */
record Litter(List<FileStatus> files, List<JobFolder> jobs) {
  private static final String ID = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}";
  private static final Predicate<String> JOB = Pattern.compile(ID).asMatchPredicate();
  private static final Predicate<String> DRAFT =
      Pattern.compile("\\.[0-9]{20}\\.json\\." + ID).asMatchPredicate();

  /**
   * The folder of a job that has not ended, or has not cleaned up.
   *
   * @param began the earliest time of anything in it
   * @param active the latest
   * @param reads the version that the job reads, or the greatest {@code long}
   */
  record JobFolder(Path path, long began, long active, long reads, long bytes) {
    JobFolder and(JobFolder entry) {
      return new JobFolder(
          path,
          Math.min(began, entry.began),
          Math.max(active, entry.active),
          Math.min(reads, entry.reads),
          bytes + entry.bytes);
    }
  }

  static Litter in(FileSystem fs, TableLayout table) throws IOException {
    // Jobs first: one that ends meanwhile has moved its files to where they are listed next.
    List<JobFolder> jobs = new ArrayList<>();
    for (FileStatus job : FileSystems.list(fs, table.jobs())) {
      if (job.isDirectory() && JOB.test(job.getPath().getName())) {
        jobs.add(survey(fs, job));
      }
    }
    List<FileStatus> files = new ArrayList<>();
    for (FileStatus family : FileSystems.list(fs, table.data())) {
      if (table.isFamilyFolder(fs, family)) {
        files.addAll(filesIn(fs, family.getPath(), DataFile::isName));
      }
    }
    files.addAll(filesIn(fs, table.log(), LogFolder::isOwn));
    files.addAll(filesIn(fs, table.mirror(), MirrorPart::isFileName));
    files.addAll(filesIn(fs, table.versions(), DRAFT));
    files.addAll(filesIn(fs, table.tagged(), DRAFT));
    return new Litter(files, jobs);
  }

  private static List<FileStatus> filesIn(FileSystem fs, Path folder, Predicate<String> isName)
      throws IOException {
    List<FileStatus> files = new ArrayList<>();
    for (FileStatus file : FileSystems.list(fs, folder)) {
      if (file.isFile() && isName.test(file.getPath().getName())) {
        // Spelt as versions spell it, whatever a listing makes of a host or a port.
        file.setPath(FileSystems.child(folder, file.getPath().getName()));
        files.add(file);
      }
    }
    return files;
  }

  private static JobFolder survey(FileSystem fs, FileStatus entry) throws IOException {
    Path path = entry.getPath();
    long time = entry.getModificationTime();
    if (entry.isFile()) {
      long reads = Job.versionPinnedBy(path).orElse(Long.MAX_VALUE);
      return new JobFolder(path, time, time, reads, entry.getLen());
    }
    FileStatus[] entries = FileSystems.list(fs, path);
    // An object store makes up the time of a folder that has anything in it.
    JobFolder folder =
        entries.length == 0
            ? new JobFolder(path, time, time, Long.MAX_VALUE, 0)
            : new JobFolder(path, Long.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE, 0);
    for (FileStatus inner : entries) {
      folder = folder.and(survey(fs, inner));
    }
    return folder;
  }
}
