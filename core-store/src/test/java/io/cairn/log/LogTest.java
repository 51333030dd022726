package io.cairn.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.cell.ByteString;
import io.cairn.cell.FlatRow;
import io.cairn.fs.FileIds;
import io.cairn.fs.FileSystems;
import java.io.IOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTest {
  @TempDir java.nio.file.Path folder;

  private static FlatRow row(String key) {
    return FlatRow.empty(ByteString.utf8(key).view());
  }

  @Test
  void aRecordForWhichTheHeapRanOutHidesNoLaterOne() throws IOException {
    Path path = new Path(folder.toUri());
    LogFolder logs = new LogFolder(FileSystems.of(path, new Configuration(false)), path);
    List<FlatRow> tooLarge =
        new AbstractList<>() {
          @Override
          public FlatRow get(int index) {
            if (index > 0) {
              throw new OutOfMemoryError();
            }
            return row("half");
          }

          @Override
          public int size() {
            return 2;
          }
        };
    try (SegmentWriter segment = logs.newSegment()) {
      segment.add(List.of(row("before")), 1);
      assertThatThrownBy(() -> segment.add(tooLarge, 1)).isInstanceOf(OutOfMemoryError.class);
      segment.add(List.of(row("after")), 1);
      segment.send(false);
      List<String> keys = new ArrayList<>();
      logs.replayWithClaims(
          LogState.NONE.rolled(0, segment.position().segment()),
          row -> keys.add(row.key().toUtf8()));
      assertThat(keys).containsExactly("before", "after");
    }
  }

  @Test
  void aLogThatEndsBeforeWhatWasReadDoesNotContinueIt() {
    Segment open = new Segment(FileIds.next() + ".log", 0, Segment.OPEN);
    LogState read = LogState.NONE.withSegments(List.of(open.upTo(100)));
    assertThat(LogState.NONE.withSegments(List.of(open)).continues(read)).isTrue();
    assertThat(LogState.NONE.withSegments(List.of(open.upTo(100))).continues(read)).isTrue();
    assertThat(LogState.NONE.withSegments(List.of(open.upTo(60))).continues(read)).isFalse();
  }
}
