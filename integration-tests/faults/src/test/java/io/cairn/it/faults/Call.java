package io.cairn.it.faults;

/** What a process can ask of its file system. */
enum Call {
  STATUS,
  LIST,
  OPEN,
  READ,
  CREATE,
  WRITE,
  SYNC,
  CLOSE,
  MAKE_FOLDERS,
  RENAME,
  DELETE,
  RECOVER_LEASE;

  boolean changesDisk() {
    return compareTo(READ) > 0;
  }

  boolean needsSpace() {
    return compareTo(CREATE) >= 0 && compareTo(MAKE_FOLDERS) <= 0;
  }

  /** Whether Hadoop lets it fail by returning false. */
  boolean canBeRefused() {
    return this == MAKE_FOLDERS || this == RENAME || this == DELETE;
  }
}
