package io.cairn.load;

/** Work whose readers do it all, so that nothing is shuffled. */
public interface MapOnlyWork extends Work {
  @Override
  default long mostSentBytes() {
    return 0;
  }

  @Override
  default int writerCount() {
    return 0;
  }

  @Override
  default int writerOf(int bin) {
    throw new IllegalStateException("the work sends nothing");
  }

  @Override
  default Writer writer(int index, Task task) {
    throw new IllegalStateException("the work has no writers");
  }
}
