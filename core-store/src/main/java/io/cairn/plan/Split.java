package io.cairn.plan;

import io.cairn.cell.KeyRanges;
import java.io.Serializable;
import java.util.List;

/** Some rows of a scan, as one piece of work. */
public interface Split extends Serializable {
  /** The rows that it reads. */
  KeyRanges keys();

  /**
   * The HFiles that it goes through.
   *
   * @hidden
   */
  List<? extends SourceFile> files();

  /** The stored bytes that it goes through. */
  long bytes();

  /**
   * The files near which it is best read.
   *
   * @hidden
   */
  default List<? extends Stored> stored() {
    return files();
  }
}
