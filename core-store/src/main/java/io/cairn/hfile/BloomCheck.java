package io.cairn.hfile;

import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.CellType;
import io.cairn.error.Names;
import io.cairn.fs.PositionedInput;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks that a file's bloom filters, of any type, admit its cells. */
final class BloomCheck {
  private final BloomFilter.@Nullable Probe rows;
  private final BloomFilter.@Nullable Probe columns;
  private BloomFilter.@Nullable Probe deletedFamilies;

  BloomCheck(PositionedInput file, FileLayout layout, Codec codec) throws IOException {
    Function<BloomFilter, BloomFilter.Probe> probe =
        filter -> filter.new Probe(new BlockReader(file, codec));
    rows = layout.bloom().map(probe).orElse(null);
    columns = layout.columnBloom().map(probe).orElse(null);
    BlockReader blocks = new BlockReader(file, codec);
    for (long offset = layout.trailer().fileInfoOffset(); offset < layout.blocksEnd(file); ) {
      BlockType type = blocks.typeAt(offset);
      if (type == BlockType.DELETE_FAMILY_BLOOM_META) {
        deletedFamilies = read(blocks, offset, type).map(probe).orElse(null);
      }
      offset += blocks.sizeAt(offset, type);
    }
  }

  private static Optional<BloomFilter> read(BlockReader blocks, long offset, BlockType type)
      throws IOException {
    return FileLayout.parse(
        blocks.file(), blocks, offset, type, meta -> BloomFilter.read(meta, Cell.MAX_ROW_LENGTH));
  }

  void check(Cell cell, boolean startsRow, boolean startsColumn) throws IOException {
    ByteView row = cell.row();
    boolean admitted = rows == null || !startsRow || rows.mayHold(row);
    if (columns != null && startsColumn) {
      admitted &= columns.mayHoldColumn(row, cell.qualifier());
    }
    if (deletedFamilies != null && CellType.isFamilyMarker(cell.type())) {
      admitted &= deletedFamilies.mayHold(row);
    }
    if (!admitted) {
      throw new MalformedException(
          "has the row " + Names.quote(row.toString()) + ", which a bloom filter denies");
    }
  }
}
