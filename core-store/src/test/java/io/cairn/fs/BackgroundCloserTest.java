package io.cairn.fs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.error.IoAction;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BackgroundCloserTest {
  private final BackgroundCloser closer = new BackgroundCloser();
  private final AtomicInteger closed = new AtomicInteger();

  private OutputStream file(IoAction closing) {
    return closer.adopt(
        new ByteArrayOutputStream() {
          @Override
          public void close() throws IOException {
            closing.run();
            closed.incrementAndGet();
          }
        });
  }

  private OutputStream slowFile() {
    return file(() -> Pauses.sleep(Duration.ofMillis(20)));
  }

  @Test
  void theWriterGoesOnWhileFilesClose() throws IOException {
    CountDownLatch disk = new CountDownLatch(1);
    for (int i = 0; i < BackgroundCloser.MOST_FILES; i++) {
      OutputStream file = file(() -> Pauses.await(disk::await));
      file.close();
      file.close();
    }
    assertThat(closed).hasValue(0);
    disk.countDown();
    closer.await();
    assertThat(closed).hasValue(BackgroundCloser.MOST_FILES);
  }

  @Test
  void itGetsOnlyAFewFilesAhead() throws IOException {
    for (int files = 1; files <= 12; files++) {
      slowFile().close();
      assertThat(closed).hasValueGreaterThanOrEqualTo(files - BackgroundCloser.MOST_FILES);
    }
  }

  @Test
  void aFailureReachesTheWriterAndLeavesNoFileOpen() throws IOException {
    IoAction full =
        () -> {
          throw new IOException("no space left");
        };
    file(full).close();
    file(full).close();
    slowFile().close();
    assertThatThrownBy(closer::await).hasMessage("no space left");
    closer.close();
    assertThat(closed).hasValue(1);
  }
}
