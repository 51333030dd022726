package io.cairn.load;

import java.io.IOException;

/** Runs the tasks of a load, and shuffles between them. */
public interface Engine {
  /** How many tasks should run at once on this many bytes. */
  int slots(double bytes);

  /** How many bytes one reader should send. */
  long shareBytes();

  /** Returns when every task has succeeded once. */
  void run(Work work, Scratch scratch) throws IOException;
}
