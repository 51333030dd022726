package io.cairn.fs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.error.CairnException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFilesTest {
  private static final byte[] MINE = "mine".getBytes(UTF_8);

  @TempDir java.nio.file.Path directory;
  private FileSystem disk;
  private Path path;

  @BeforeEach
  void findDisk() throws IOException {
    path = FileSystems.qualify(directory + "/1.json", new Configuration(false));
    disk = FileSystems.of(path, new Configuration(false));
  }

  @Test
  void exactlyOneOfManyRivalsWins() throws IOException {
    for (int round = 0; round < 10; round++) {
      Path target = FileSystems.child(path.getParent(), "round" + round);
      List<Integer> winners =
          IntStream.range(0, 8).parallel().filter(rival -> create(target, rival)).boxed().toList();
      assertThat(winners).hasSize(1);
      assertThat(directory.resolve(target.getName())).hasContent("rival " + winners.get(0));
    }
    assertThat(disk.listStatus(path.getParent())).hasSize(10);
  }

  private boolean create(Path target, int rival) {
    try {
      return AtomicFiles.createIfAbsent(disk, target, ("rival " + rival).getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aRenameWhoseAnswerIsLostHasStillWon() throws IOException {
    assertThat(AtomicFiles.createIfAbsent(new Remote("hdfs", true, true), path, MINE)).isTrue();
    assertThat(directory.resolve("1.json")).hasBinaryContent(MINE);
  }

  @Test
  void aFailedRenameHasLostIfAnotherFileIsThere() throws IOException {
    Files.writeString(directory.resolve("1.json"), "mine, and more");
    assertThat(AtomicFiles.createIfAbsent(new Remote("hdfs", false, true), path, MINE)).isFalse();
  }

  @Test
  void aFailedRenameThatLeftNothingIsACleanFailure() {
    assertThatThrownBy(
            () -> AtomicFiles.createIfAbsent(new Remote("hdfs", false, true), path, MINE))
        .isExactlyInstanceOf(IOException.class);
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void theOutcomeIsUnknownIfReadingBackFailsToo() {
    assertThatThrownBy(
            () -> AtomicFiles.createIfAbsent(new Remote("hdfs", true, false), path, MINE))
        .isInstanceOf(UnknownOutcomeException.class);
  }

  @Test
  void refusesAFileSystemWithNoKnownAtomicStep() {
    assertThatThrownBy(() -> AtomicFiles.createIfAbsent(new Remote("ftp", true, true), path, MINE))
        .isInstanceOf(CairnException.class)
        .hasMessageContaining("'ftp'")
        .hasMessageContaining("fs.ftp.cairn.single-writer=true");
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void singleWriterOverwritesNothingWhereARenameWould() throws IOException {
    FileSystem fs = new Remote("ftp", true, true);
    fs.getConf().setBoolean("fs.ftp.cairn.single-writer", true);

    assertThat(AtomicFiles.createIfAbsent(fs, path, MINE)).isTrue();
    assertThat(AtomicFiles.createIfAbsent(fs, path, new byte[] {9})).isFalse();
    assertThat(AtomicFiles.holds(fs, path, MINE)).isTrue();
  }

  /** The local disk under another scheme, where every rename times out. */
  private final class Remote extends FilterFileSystem {
    private final String scheme;
    private final boolean renames;
    private final boolean reads;

    Remote(String scheme, boolean renames, boolean reads) {
      super(disk);
      this.scheme = scheme;
      this.renames = renames;
      this.reads = reads;
    }

    @Override
    public URI getUri() {
      return URI.create(scheme + ":///");
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
      throw new IOException(renames && super.rename(from, to) ? "no answer" : "no connection");
    }

    @Override
    public FSDataInputStream open(Path file, int bufferSize) throws IOException {
      if (!reads) {
        throw new IOException("no connection");
      }
      return super.open(file, bufferSize);
    }
  }
}
