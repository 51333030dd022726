package io.cairn.write;

import io.cairn.cell.ByteString;
import io.cairn.error.CairnException;

/**
 * Two different rows of one write have the same key. The origins are those they were packed with.
 */
public final class DuplicateKeyException extends CairnException {
  private static final long serialVersionUID = 1L;

  private final ByteString key;
  private final long firstOrigin;
  private final long secondOrigin;

  DuplicateKeyException(ByteString key, long firstOrigin, long secondOrigin) {
    super("two different rows have the key " + key);
    this.key = key;
    this.firstOrigin = firstOrigin;
    this.secondOrigin = secondOrigin;
  }

  public ByteString key() {
    return key;
  }

  public long firstOrigin() {
    return firstOrigin;
  }

  public long secondOrigin() {
    return secondOrigin;
  }
}
