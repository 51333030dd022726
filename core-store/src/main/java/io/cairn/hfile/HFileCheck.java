package io.cairn.hfile;

import static io.cairn.hfile.Format.check;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.error.CorruptFileException;
import io.cairn.error.Names;
import io.cairn.fs.PositionedInput;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * Reads every byte of a file, and checks its blocks against one another: checksums, the order of
 * the cells, the index, the bloom filters, the file info and the trailer. That takes in what only
 * HBase would read.
 */
public final class HFileCheck {
  private static final int READ_SIZE = 4 << 20;

  private final HFileReader reader;
  private final PositionedInput file;
  private final FileLayout layout;
  private final Consumer<Cell> visitor;
  private final BlockReader blocks;
  private final BlockDecoder decoder;
  private final IndexCursor index;
  private final BloomCheck blooms;
  private final CellStatistics statistics;
  private final Cell indexKey = new Cell();
  private final LastKey last = new LastKey();
  private ByteString firstRow = ByteString.EMPTY;
  private long lastDataBlock = -1;

  private HFileCheck(HFileReader reader, Codec codec, Consumer<Cell> visitor) throws IOException {
    this.reader = reader;
    this.file = reader.input();
    this.layout = reader.layout();
    this.visitor = visitor;
    this.blocks = new BlockReader(file, codec);
    this.decoder = layout.format().newDecoder();
    this.index = layout.newIndexCursor(file, codec);
    this.blooms = new BloomCheck(file, layout, codec);
    this.statistics = new CellStatistics(layout.format());
  }

  /**
   * Shows each cell to a visitor, and returns what the file really holds.
   *
   * @throws CorruptFileException at the first flaw
   */
  public static HFileSummary run(HFileReader reader, Consumer<Cell> visitor) throws IOException {
    try (Codec codec = reader.layout().newCodec()) {
      return new HFileCheck(reader, codec, visitor).run();
    }
  }

  private HFileSummary run() throws IOException {
    long end = layout.blocksEnd(file);
    index.seek(new ByteView());
    for (long offset = 0; offset < end; ) {
      try {
        offset += checkBlock(offset, end);
      } catch (MalformedException | IndexOutOfBoundsException e) {
        throw MalformedException.inBlock(file, offset, e);
      }
    }
    try {
      checkTotals();
    } catch (MalformedException e) {
      throw new CorruptFileException(file.name(), String.valueOf(e.getMessage()), e);
    }
    return statistics.summarize(file.length(), reader.fingerprint(), firstRow, last.row().copy());
  }

  private int checkBlock(long offset, long end) throws IOException {
    if (!blocks.holds(offset, BlockLayout.HEADER_SIZE)) {
      blocks.fetch(offset, (int) Math.min(READ_SIZE, end - offset));
    }
    BlockType type = blocks.typeAt(offset);
    int size = blocks.sizeAt(offset, type);
    check(size <= end - offset, "reaches into the trailer");
    long previous = blocks.previousAt(offset);
    ByteView payload = blocks.read(offset, size, type);
    if (type == layout.format().encoding().blockType()) {
      check(
          index.isValid() && index.offset() == offset && index.size() == size,
          "is not the one that the index lists next");
      check(previous == lastDataBlock, "does not lead back to the block before it");
      checkCells(payload);
      lastDataBlock = offset;
      index.advance();
    }
    return size;
  }

  private void checkCells(ByteView payload) throws IOException {
    decoder.start(payload);
    Keys.read(index.key(), indexKey);
    boolean startsFile = statistics.cells() == 0;
    check(
        indexKey.compareKey(decoder.cell) <= 0
            && (startsFile || last.toCell().compareKey(indexKey) <= 0),
        "is listed in the index under a key that would not find its cells");
    if (startsFile) {
      firstRow = decoder.row.copy();
      last.setFamily(decoder.family);
    }
    checkCell(decoder.cell, true);
    while (decoder.hasMore()) {
      boolean startsRow = decoder.decodeNext();
      check(decoder.storesItsRow(), "has a cell that is wrong about its row or its family");
      check(startsRow == checkCell(decoder.cell, startsRow), "is wrong about where a row begins");
    }
  }

  /**
   * Returns whether the cell starts a row.
   *
   * @param rowWasRead false if the decoder has left the row and the family of the last cell in
   *     place
   */
  private boolean checkCell(Cell cell, boolean rowWasRead) throws IOException {
    long prefix = cell.qualifier().prefix();
    int shared = statistics.cells() == 0 ? 0 : sharedWithLast(cell, prefix, rowWasRead);
    int keyLength = Keys.length(cell);
    boolean startsRow = !LastKey.sharesRow(cell, shared);
    boolean startsColumn = !LastKey.sharesColumn(keyLength, shared);
    if (startsRow) {
      statistics.countRow();
    }
    if (startsColumn) {
      statistics.countColumn();
    }
    statistics.countCell(cell, keyLength);
    blooms.check(cell, startsRow, startsColumn);
    visitor.accept(cell);
    last.set(cell, prefix, startsRow);
    return startsRow;
  }

  private int sharedWithLast(Cell cell, long prefix, boolean rowWasRead) {
    try {
      return rowWasRead ? last.sharedWith(cell, prefix) : last.sharedInRow(cell, prefix);
    } catch (IllegalArgumentException e) {
      throw new MalformedException(
          "has a cell out of order in row " + Names.quote(cell.row().toString()));
    }
  }

  private void checkTotals() {
    Trailer trailer = layout.trailer();
    check(!index.isValid(), "its index lists a block that is not there");
    check(
        trailer.cellCount() == statistics.cells() && trailer.lastDataBlockOffset() == lastDataBlock,
        "its trailer is wrong about its cells or its last block");
    ByteString statedLast =
        layout.info().entries().getOrDefault(FileInfo.LAST_KEY, ByteString.EMPTY);
    ByteBuilder lastKey = new ByteBuilder();
    if (statistics.cells() > 0) {
      Keys.write(lastKey, last.toCell());
    }
    check(lastKey.view().contentEquals(statedLast), "its file info has the wrong last key");
    statistics.checkAgainst(layout.info());
  }
}
