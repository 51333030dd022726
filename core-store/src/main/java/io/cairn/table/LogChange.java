package io.cairn.table;

import io.cairn.log.LogState;

/**
 * What a commit of the embedded writer does to the log of the version that it ends up following.
 */
public interface LogChange {
  /**
   * @param version the number that the commit is to get
   * @throws io.cairn.error.CairnException if the commit must not be made
   */
  LogState apply(LogState log, long version);
}
