package io.cairn.it.yarn;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/**
 * A client of HDFS, for {@code fs.hdfs.impl}, that troubles a job's tasks at the worst moment: when
 * an attempt has done its work, and publishes it by a rename.
 *
 * <ul>
 *   <li>The first attempt at the first map task dies just after the rename.
 *   <li>The first attempt at the first reduce task fails in it.
 *   <li>Each attempt at the second reduce task waits there for another, which {@link
 *       ImpatientEstimator} brings about, and so they race.
 * </ul>
 */
public final class TroubledHdfs extends DistributedFileSystem {
  private static final Path RIVALS = new Path("/rivals");

  /** A task's process has the name of its attempt among its arguments. */
  private final String process = System.getProperty("sun.java.command");

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    if (process.contains("_r_000000_0")) {
      throw new IOException("the first attempt fails");
    }
    if (process.contains("_r_000001_")) {
      awaitRival();
    }
    boolean renamed = super.rename(from, to);
    if (process.contains("_m_000000_0")) {
      Runtime.getRuntime().halt(1);
    }
    return renamed;
  }

  private void awaitRival() throws IOException {
    mkdirs(new Path(RIVALS, Long.toString(ProcessHandle.current().pid())));
    while (listStatus(RIVALS).length < 2) {
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
  }
}
