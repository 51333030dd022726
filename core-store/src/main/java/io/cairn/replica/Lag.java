package io.cairn.replica;

import io.cairn.log.LogState;
import io.cairn.table.ReplicaState;
import io.cairn.table.TableLog;
import io.cairn.table.TableVersion;
import java.io.IOException;

/**
 * How far a replica is behind its source.
 *
 * @param logBytes of the source's unflushed writes
 */
public record Lag(long versions, long logBytes) {
  /** Reads both, and writes nothing. */
  public static Lag of(TableLog replica, TableLog source) throws IOException {
    ReplicaState state = Replicator.stateOf(replica);
    TableVersion newest = Moment.of(source, state.log()).version();
    Replicator.checkDescent(source, newest, replica, state);
    LogState held = state.log();
    return new Lag(
        newest.number() - state.version(),
        newest.log().segments().stream()
            .mapToLong(it -> Math.max(0, it.end() - Math.max(it.start(), held.endOf(it))))
            .sum());
  }

  public boolean isNone() {
    return versions == 0 && logBytes == 0;
  }
}
