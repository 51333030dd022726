package io.cairn.cli.shell;

import io.cairn.Table;
import io.cairn.api.Put;
import io.cairn.cell.ByteString;
import io.cairn.error.CairnException;
import io.cairn.error.UsageException;
import io.cairn.fs.Pauses;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts that follow one another in a script, and are to share one sync. A put prints nothing, so
 * nobody can tell, provided that they are written before the shell does or awaits anything else.
 */
final class PutQueue {
  private static final Duration TICK = Duration.ofMillis(1);
  private static final int MOST_RECENT = 1000;

  private record Waiting(Put put, long line) {}

  private record Place(ByteString row, String family, ByteString qualifier) {}

  private final List<Waiting> waiting = new ArrayList<>();

  /** Where puts may have gone in the present millisecond. */
  private final Set<Place> recent = new HashSet<>();

  private @Nullable Table table;
  private long line;

  /** Takes the line of the statement that is about to run. */
  void atLine(long number) {
    line = number;
  }

  void add(Table into, Put put, ColumnName column) throws IOException {
    if (!into.equals(table)) {
      write();
    }
    Place place = new Place(put.row(), column.family().name(), column.qualifier());
    if (recent.contains(place) || recent.size() == MOST_RECENT) {
      // Each put to a column is to make a version, for which it needs a timestamp of its own.
      write();
      Pauses.sleep(TICK);
      recent.clear();
    }
    table = into;
    recent.add(place);
    waiting.add(new Waiting(put, line));
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  /**
   * Empties the queue. It ends as if the puts had been written one by one.
   *
   * @throws FailedLine for the first that is refused
   */
  void write() {
    List<Waiting> all = List.copyOf(waiting);
    waiting.clear();
    write(all);
  }

  private void write(List<Waiting> puts) {
    if (table == null || puts.isEmpty()) {
      return;
    }
    try {
      table.put(puts.stream().map(Waiting::put).toList());
    } catch (CairnException | IOException e) {
      // Only a refusal is known to have written nothing.
      if (puts.size() == 1 || !(e instanceof UsageException)) {
        throw new FailedLine(puts.get(0).line(), e);
      }
      puts.forEach(put -> write(List.of(put)));
    }
  }
}
