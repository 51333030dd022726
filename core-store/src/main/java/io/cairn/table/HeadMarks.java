package io.cairn.table;

import io.cairn.fs.FileSystems;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.slf4j.LoggerFactory;

/**
 * Empty files that tell which version is the newest, without a listing of all. A committer creates
 * {@code NUMBER.ID.pending}, deletes the mark of the version that it follows, commits, and renames
 * its own to {@code NUMBER.ID}. So while that file exists, nothing has been committed after it.
 */
record HeadMarks(FileSystem fs, TableLayout layout) {
  private static final String PENDING = ".pending";
  private static final Pattern NAME = Pattern.compile("([0-9]{1,18})\\.[^.]+(\\.pending)?");

  /** Unless it is pending, a mark proves that its version was committed. */
  record Mark(Path path, long version, boolean pending) {
    long provenOrLikely() {
      return pending ? version - 1 : version;
    }
  }

  List<Mark> list() throws IOException {
    List<Mark> marks = new ArrayList<>();
    for (FileStatus file : FileSystems.list(fs, layout.head())) {
      Matcher name = NAME.matcher(file.getPath().getName());
      if (name.matches()) {
        marks.add(new Mark(file.getPath(), Long.parseLong(name.group(1)), name.group(2) != null));
      }
    }
    return marks;
  }

  /** The file that proves a commit to be the newest. Its absence leaves that open. */
  Path proofOf(CommitInfo commit) {
    return path(commit, "");
  }

  void announce(CommitInfo commit) throws IOException {
    fs.create(path(commit, PENDING), true).close();
  }

  /** In this order, because the commit's own process may be renaming the one to the other. */
  void retire(CommitInfo commit) throws IOException {
    FileSystems.delete(fs, path(commit, PENDING));
    FileSystems.delete(fs, path(commit, ""));
  }

  /** The outcome is settled, and a mark that stays pending must not change it. */
  void settle(CommitInfo commit, boolean won) {
    try {
      if (!won) {
        fs.delete(path(commit, PENDING), false);
      } else if (!FileSystems.isObjectStore(fs)) {
        // There the rename is a copy, which could arrive after the next committer has retired it.
        fs.rename(path(commit, PENDING), path(commit, ""));
      }
    } catch (FileNotFoundException retired) {
      // The next committer was quicker.
    } catch (IOException e) {
      LoggerFactory.getLogger(HeadMarks.class).warn("Cannot settle {}", path(commit, PENDING), e);
    }
  }

  private Path path(CommitInfo commit, String suffix) {
    return FileSystems.child(layout.head(), commit.version() + "." + commit.id() + suffix);
  }
}
