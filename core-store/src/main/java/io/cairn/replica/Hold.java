package io.cairn.replica;

import io.cairn.error.CairnException;
import io.cairn.fs.Daemons;
import io.cairn.fs.FileIds;
import io.cairn.fs.FileSystems;
import io.cairn.fs.LifeSign;
import io.cairn.log.LogFolder;
import io.cairn.table.TableLog;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.slf4j.LoggerFactory;

/** Keeps other processes from copying into a replica, or promoting it, while this one lives. */
final class Hold implements Closeable {
  private static final Duration PATIENCE = Duration.ofSeconds(15);
  private static final long BEAT_MILLIS = 500;

  private final LifeSign sign;
  private final ScheduledExecutorService heart;
  private boolean closed;

  /** Shows its own sign before it looks for others, so that of two rivals at most one goes on. */
  @SuppressWarnings("FutureReturnValueIgnored") // It reports its own failures.
  Hold(TableLog replica) throws IOException {
    LogFolder signs = new LogFolder(replica.fs(), replica.replica().path());
    Path own = signs.leaseOf(FileIds.next());
    sign = new LifeSign(replica.fs(), own);
    heart = Executors.newSingleThreadScheduledExecutor(Daemons.named("replica-heartbeat"));
    heart.scheduleWithFixedDelay(this::renew, BEAT_MILLIS, BEAT_MILLIS, TimeUnit.MILLISECONDS);
    try {
      for (FileStatus file : FileSystems.list(replica.fs(), signs.path())) {
        String name = file.getPath().getName();
        if (LogFolder.isOwn(name) && !name.equals(own.getName())) {
          if (LifeSign.isAlive(replica.fs(), file.getPath(), PATIENCE)) {
            throw new CairnException(
                "another process is replicating to " + replica.layout() + ": stop it first");
          }
          FileSystems.delete(replica.fs(), file.getPath());
        }
      }
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  private synchronized void renew() {
    try {
      if (!closed) {
        sign.renew();
      }
    } catch (IOException e) {
      // If another process takes over meanwhile, the replica's state shows it.
      LoggerFactory.getLogger(Hold.class).debug("Cannot renew the hold on a replica", e);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    heart.shutdown();
    sign.close();
  }
}
