package io.cairn.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.cell.ByteString;
import io.cairn.error.UsageException;
import io.cairn.scan.TimeRange;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which cells of a row a get or a scan returns: unless told otherwise, the newest version of every
 * column. A row with no such cell is not returned.
 *
 * @param <Q> the class that the setters return
 */
public abstract sealed class Query<Q extends Query<Q>> permits Get, Scan {
  private Map<String, Set<ByteString>> columns = Map.of();
  private int versions = 1;
  private TimeRange times = TimeRange.ALL;
  private @Nullable Filter filter;

  Query() {}

  abstract Q self();

  /** Makes a new query ask for the same cells as this one. */
  final Q copyInto(Query<Q> copy) {
    columns.forEach((family, named) -> copy.chosen().put(family, new HashSet<>(named)));
    copy.versions = versions;
    copy.times = times;
    copy.filter = filter;
    return copy.self();
  }

  /** Asks for all of a family. */
  public final Q family(String family) {
    chosen().put(family, Set.of());
    return self();
  }

  /** Asks for a column, unless all of its family has been asked for. */
  public final Q column(String family, byte[] qualifier) {
    Set<ByteString> named = chosen().get(family);
    if (named == null) {
      chosen().put(family, new HashSet<>(Set.of(Mutation.copy(qualifier))));
    } else if (!named.isEmpty()) {
      named.add(Mutation.copy(qualifier));
    }
    return self();
  }

  /** The same for a qualifier of text. */
  public final Q column(String family, String qualifier) {
    return column(family, qualifier.getBytes(UTF_8));
  }

  private Map<String, Set<ByteString>> chosen() {
    columns = columns.isEmpty() ? new HashMap<>() : columns;
    return columns;
  }

  /** Up to so many versions of each column, if its family keeps them. */
  public final Q versions(int versions) {
    if (versions < 1) {
      throw new UsageException("versions must be at least 1, not " + versions);
    }
    this.versions = versions;
    return self();
  }

  /** Every version that the family keeps. */
  public final Q allVersions() {
    return versions(Integer.MAX_VALUE);
  }

  /** Only timestamps from {@code from} up to but not including {@code to}. */
  public final Q timeRange(long from, long to) {
    times = TimeRange.halfOpen(from, to);
    return self();
  }

  /** Only cells that have this timestamp. */
  public final Q timestamp(long timestamp) {
    times = TimeRange.at(Mutation.checked(timestamp));
    return self();
  }

  /** Adds a filter, which sees what the earlier ones have let through. */
  public final Q filter(Filter added) {
    filter = filter == null ? added : filter.and(added);
    return self();
  }

  /** The qualifiers of each family that is asked for. No family, or no qualifier, means all. */
  public final Map<String, Set<ByteString>> columns() {
    return columns.isEmpty() ? columns : Collections.unmodifiableMap(columns);
  }

  /** The most versions of a column that are asked for. */
  public final int versions() {
    return versions;
  }

  /** The timestamps that are asked for. */
  public final TimeRange times() {
    return times;
  }

  /** All the filters that were added, as one. */
  public final Optional<Filter> filter() {
    return Optional.ofNullable(filter);
  }
}
