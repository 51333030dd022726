package io.cairn.fs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.error.CorruptFileException;
import io.cairn.error.UsageException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalFilesTest {
  private final Configuration conf = new Configuration(false);

  @TempDir java.nio.file.Path directory;
  private FileSystem disk;

  @BeforeEach
  void findDisk() throws IOException {
    disk = FileSystems.of(path(""), conf);
  }

  private Path path(String name) throws IOException {
    return FileSystems.qualify(directory + "/" + name, conf);
  }

  private void write(Path path, int value) throws IOException {
    try (OutputStream out = DurableFiles.create(disk, path)) {
      out.write(value);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, (32 << 20) + 1})
  void aLocalCopyIsWholeAndReplacesNothing(int length) throws IOException {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    Files.write(directory.resolve("file"), bytes);
    List<Double> shares = new ArrayList<>();

    assertThat(DurableFiles.copyLocal(disk, path("file"), disk, path("new/copy"), shares::add))
        .isTrue();

    assertThat(Files.mismatch(directory.resolve("file"), directory.resolve("new/copy")))
        .isEqualTo(-1);
    assertThat(shares).isSorted().allMatch(share -> share > 0 && share <= 1);
    assertThatThrownBy(
            () -> DurableFiles.copyLocal(disk, path("file"), disk, path("new/copy"), shares::add))
        .isInstanceOf(FileAlreadyExistsException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a b", "a:b", "100%", "%20", "*[x]{y}?", "a#b", "a\\b"})
  void textInAPathStaysText(String name) throws IOException {
    write(FileSystems.child(path(name), name), 7);
    assertThat(directory.resolve(name).resolve(name)).hasBinaryContent(new byte[] {7});
    assertThat(disk.listStatus(path(name)))
        .extracting(FileStatus::getPath)
        .containsExactly(path(name + "/" + name));
    assertThat(FileSystems.display(FileSystems.qualify(name, conf)))
        .isEqualTo(java.nio.file.Path.of(name).toAbsolutePath().toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "nosuchscheme:///x"})
  void refusesTextThatNamesNothing(String text) {
    assertThatThrownBy(() -> FileSystems.qualify(text, conf)).isInstanceOf(UsageException.class);
  }

  @Test
  void jobsWriteNoChecksumFiles() throws IOException {
    try (FileSystem jobs = new LocalDisk.ForJobs()) {
      jobs.initialize(disk.getUri(), conf);
      jobs.create(path("a:b")).close();
      jobs.setPermission(path("a:b"), new FsPermission("640"));
      assertThat(jobs.getFileStatus(path("a:b")).getPermission()).hasToString("rw-r-----");
    }
    assertThat(directory.toFile().list()).containsExactly("a:b");
  }

  @Test
  void aDurableFileReplacesNothing() throws IOException {
    write(path("f"), 1);
    assertThatThrownBy(() -> write(path("f"), 2)).isInstanceOf(IOException.class);
    assertThat(directory.resolve("f")).hasBinaryContent(new byte[] {1});
  }

  @Test
  void followsAFileThatMovesWhileItIsRead() throws IOException {
    write(path("data"), 7);
    byte[] read = new byte[1];
    List<Path> locations = List.of(path("data"), path("archive"));
    try (PositionedInput file = PositionedInput.open(new ReadsByName(), locations)) {
      Files.move(directory.resolve("data"), directory.resolve("archive"));
      file.readFully(0, read, 0, 1);
      assertThat(read).containsExactly(7);
      assertThatThrownBy(() -> file.readFully(1, read, 0, 1))
          .isInstanceOf(CorruptFileException.class);
      Files.delete(directory.resolve("archive"));
      assertThatThrownBy(() -> file.readFully(0, read, 0, 1))
          .isInstanceOf(FileNotFoundException.class)
          .hasMessageContainingAll("/data", "/archive");
    }
  }

  @Test
  void aStagedFolderAppearsWholeOrNotAtAll() throws IOException {
    try (StagedDirectory abandoned = StagedDirectory.create(disk, path("out"), false)) {
      write(new Path(abandoned.path(), "part"), 1);
      assertThat(directory.resolve("out")).doesNotExist();
    }
    assertThat(directory).isEmptyDirectory();
    Files.createDirectory(directory.resolve("out"));
    stage("part-00001.parquet", false);
    assertThatThrownBy(() -> stage("second", false)).hasMessageContaining("already exists");
    assertThat(directory.resolve("out").toFile().list()).containsExactly("part-00001.parquet");
    stage("third", true);
    assertThat(directory.resolve("out").toFile().list()).containsExactly("third");
    assertThat(directory.toFile().list()).containsExactly("out");
  }

  @Test
  void aFolderThatAppearsMeanwhileIsKept() throws IOException {
    try (StagedDirectory slow = StagedDirectory.create(disk, path("out"), false)) {
      stage("quick", false);
      assertThatThrownBy(slow::publish).hasMessageContaining("already exists");
    }
    assertThat(directory.resolve("out").toFile().list()).containsExactly("quick");
  }

  private void stage(String file, boolean replace) throws IOException {
    try (StagedDirectory staged = StagedDirectory.create(disk, path("out"), replace)) {
      write(new Path(staged.path(), file), 1);
      staged.publish();
    }
  }

  /** Like HDFS and object stores, and unlike a disk, it loses an open file that is renamed. */
  private final class ReadsByName extends FilterFileSystem {
    ReadsByName() {
      super(disk);
    }

    @Override
    public FSDataInputStream open(Path file, int bufferSize) {
      return new FSDataInputStream(
          new FSInputStream() {
            private long position;

            @Override
            public void seek(long position) {
              this.position = position;
            }

            @Override
            public long getPos() {
              return position;
            }

            @Override
            public boolean seekToNewSource(long position) {
              return false;
            }

            @Override
            public int read() {
              throw new UnsupportedOperationException();
            }

            @Override
            public int read(byte[] into, int offset, int count) throws IOException {
              try (FSDataInputStream in = disk.open(file)) {
                return in.read(position, into, offset, count);
              }
            }
          });
    }
  }
}
