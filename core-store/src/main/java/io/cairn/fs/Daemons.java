package io.cairn.fs;

import java.util.concurrent.ThreadFactory;

/** Threads that do not keep a process from ending. */
public final class Daemons {
  private Daemons() {}

  public static ThreadFactory named(String name) {
    return work -> {
      Thread daemon = new Thread(work, "cairn-" + name);
      daemon.setDaemon(true);
      return daemon;
    };
  }
}
