package io.cairn.scan;

import io.cairn.error.UsageException;
import java.io.Serializable;

/**
 * Which cells a column family keeps: HBase's VERSIONS, MIN_VERSIONS, TTL and KEEP_DELETED_CELLS.
 *
 * @param minVersions how many versions outlive the TTL
 * @param ttlSeconds the age at which a cell expires, or {@link #FOREVER}
 */
public record Retention(int versions, int minVersions, int ttlSeconds, KeepDeleted keepDeleted)
    implements Serializable {
  /** As a TTL, none. */
  public static final int FOREVER = Integer.MAX_VALUE;

  /** One version, which never expires. */
  public static final Retention DEFAULT = new Retention(1, 0, FOREVER, KeepDeleted.FALSE);

  /** Whether a read of an earlier time range still sees cells that were deleted later. */
  public enum KeepDeleted {
    /** It does not, and a major compaction drops them. */
    FALSE,
    /** It does, for as long as the family would keep them undeleted. */
    TRUE,
    /** It does, until their delete marker has expired. */
    TTL
  }

  public Retention {
    if (versions < 1) {
      throw new UsageException("versions must be at least 1, not " + versions);
    }
    if (minVersions < 0 || minVersions > versions) {
      throw new UsageException(
          "min-versions must be from 0 to versions (" + versions + "), not " + minVersions);
    }
    if (ttlSeconds < 1) {
      throw new UsageException("ttl must be at least 1 second, not " + ttlSeconds);
    }
  }

  /** Keeps so many versions of each column. */
  public Retention withVersions(int versions) {
    return new Retention(versions, minVersions, ttlSeconds, keepDeleted);
  }

  /** Makes cells expire at this age. */
  public Retention withTtlSeconds(int ttlSeconds) {
    return new Retention(versions, minVersions, ttlSeconds, keepDeleted);
  }
}
