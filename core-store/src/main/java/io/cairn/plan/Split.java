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
   * What it is best read near. Only the process that planned it need know this exactly.
   *
   * @hidden
   */
  List<Extent> extents();
}
