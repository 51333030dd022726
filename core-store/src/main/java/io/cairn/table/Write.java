package io.cairn.table;

import io.cairn.cell.ByteString;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the slices that one commit adds to one family have in common.
 *
 * @param rank settles equal timestamps: the higher wins
 * @param stamp if the commit had to move the write's timestamp, the one that stands for it
 * @param replaced sorted qualifiers, which are NULL in each written row that lacks their cell
 * @param anchored each written row also got a cell in the table's first family, and any markers
 *     delete whole rows or stand for NULLs
 */
public record Write(long rank, @Nullable Long stamp, List<ByteString> replaced, boolean anchored)
    implements Serializable {
  public Write {
    replaced = replaced.stream().distinct().sorted().toList();
  }
}
