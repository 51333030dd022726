package io.cairn.load;

import io.cairn.write.Duplicates;
import org.jspecify.annotations.Nullable;

/**
 * What a typed load does with its rows.
 *
 * @param latestColumn the column that settles {@link Duplicates#LATEST}
 * @param clearsNulls whether NULL clears a column's older value, or leaves it
 * @param timestampColumn the column that gives each row's cells their timestamp
 */
public record RowOptions(
    Duplicates duplicates,
    @Nullable String latestColumn,
    boolean clearsNulls,
    @Nullable String timestampColumn) {

  public static final RowOptions DEFAULT = new RowOptions(Duplicates.ERROR, null, true, null);
}
