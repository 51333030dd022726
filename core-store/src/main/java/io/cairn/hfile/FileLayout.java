package io.cairn.hfile;

import static io.cairn.hfile.Format.check;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteView;
import io.cairn.error.CorruptFileException;
import io.cairn.error.Names;
import io.cairn.fs.PositionedInput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.zip.CRC32C;

/** What is read when a file is opened: its trailer, and the blocks from the index root up to it. */
record FileLayout(
    Trailer trailer,
    IndexBlock root,
    FileInfo info,
    CellFormat format,
    Optional<BloomFilter> bloom,
    Optional<BloomFilter> columnBloom,
    long fingerprint) {
  /** Enough for all of it in most files, so that opening takes one read, and otherwise two. */
  private static final int TAIL_SIZE = 32 << 10;

  private static final int LARGEST_SECOND_READ = 4 << 20;
  private static final int MIDDLE_KEY_SIZE = Long.BYTES + 2 * Integer.BYTES;
  private static final int MOST_LEVELS = 16;

  static FileLayout read(PositionedInput file) throws IOException {
    int tailSize = (int) Math.min(TAIL_SIZE, file.length());
    long tailOffset = file.length() - tailSize;
    ByteBuilder tail = new ByteBuilder(tailSize + BlockLayout.PADDING);
    file.readFully(tailOffset, tail.array(), 0, tailSize);
    tail.setLength(tailSize);
    Trailer trailer = Trailer.read(tail.view(), file.name());
    long end = file.length() - Trailer.size(trailer.majorVersion());
    if (trailer.rootOffset() < 0
        || trailer.rootOffset() >= trailer.fileInfoOffset()
        || trailer.fileInfoOffset() >= end
        || trailer.indexLevels() < 1
        || trailer.indexLevels() > MOST_LEVELS
        || (trailer.cellCount() == 0) != (trailer.rootEntries() == 0)) {
      throw new CorruptFileException(
          file.name(), "the trailer at offset " + end + " does not fit the rest of the file");
    }
    // The reader takes over the buffer, and may refill it.
    byte[] trailerBytes = Arrays.copyOfRange(tail.array(), (int) (end - tailOffset), tailSize);
    try (Codec codec = Codec.of(trailer.compression(), ZstdFraming.BLOCK)) {
      BlockReader blocks = new BlockReader(file, codec, tail, tailOffset);
      if (trailer.rootOffset() < tailOffset) {
        blocks.fetch(
            trailer.rootOffset(), (int) Math.min(LARGEST_SECOND_READ, end - trailer.rootOffset()));
      }
      return read(file, trailer, ByteView.of(trailerBytes), blocks);
    }
  }

  private static FileLayout read(
      PositionedInput file, Trailer trailer, ByteView trailerBytes, BlockReader blocks)
      throws IOException {
    long end = file.length() - trailerBytes.length();
    IndexBlock root =
        parse(file, blocks, trailer.rootOffset(), BlockType.ROOT_INDEX, in -> root(in, trailer));
    long infoOffset = trailer.fileInfoOffset();
    Described described =
        parse(
            file,
            blocks,
            infoOffset,
            BlockType.FILE_INFO,
            in -> new Described(FileInfo.read(in, file.name()), fingerprint(trailerBytes, in)));
    FileInfo info = described.info();
    long next = infoOffset + blocks.sizeAt(infoOffset, BlockType.FILE_INFO);
    Optional<BloomFilter> bloom =
        next < end && blocks.isAt(next, BlockType.BLOOM_META)
            ? parse(file, blocks, next, BlockType.BLOOM_META, in -> BloomFilter.read(in, info))
            : Optional.empty();
    boolean ofColumns = info.choice(FileInfo.BLOOM_TYPE).equals(BloomType.ROWCOL.name());
    return new FileLayout(
        trailer,
        root,
        info,
        format(info, file.name()),
        bloom.filter(it -> !ofColumns),
        bloom.filter(it -> ofColumns),
        described.fingerprint());
  }

  private record Described(FileInfo info, long fingerprint) {}

  static long fingerprint(ByteView trailer, ByteView fileInfo) {
    CRC32C checksum = new CRC32C();
    checksum.update(fileInfo.array(), fileInfo.offset(), fileInfo.length());
    checksum.update(trailer.array(), trailer.offset(), trailer.length());
    return checksum.getValue();
  }

  /** Where the trailer begins. */
  long blocksEnd(PositionedInput file) {
    return file.length() - Trailer.size(trailer.majorVersion());
  }

  static <T> T parse(
      PositionedInput file,
      BlockReader blocks,
      long offset,
      BlockType type,
      Function<ByteView, T> parser)
      throws IOException {
    ByteView payload = blocks.read(offset, blocks.sizeAt(offset, type), type);
    try {
      return parser.apply(payload);
    } catch (MalformedException | IndexOutOfBoundsException e) {
      throw MalformedException.inBlock(file, offset, e);
    }
  }

  /** The entries must fill the block exactly, which confirms the trailer's count of them. */
  private static IndexBlock root(ByteView payload, Trailer trailer) {
    ByteReader in = ByteReader.of(payload);
    IndexBlock root = IndexBlock.readRoot(in, trailer.rootEntries());
    check(
        root.count() == trailer.rootEntries()
            && in.end - in.position == (trailer.indexLevels() > 1 ? MIDDLE_KEY_SIZE : 0),
        "is not the index that the trailer describes");
    root.checkDataEntries();
    return root;
  }

  private static CellFormat format(FileInfo info, String file) {
    String indexEncoding = info.choice(FileInfo.INDEX_ENCODING);
    if (!indexEncoding.equals(BlockEncoding.NONE.name())) {
      throw Trailer.refuse(file, "uses the index encoding " + Names.quote(indexEncoding));
    }
    String name = info.choice(FileInfo.ENCODING);
    for (BlockEncoding encoding : BlockEncoding.values()) {
      if (encoding.name().equals(name)) {
        return new CellFormat(
            encoding,
            info.number(FileInfo.MAX_TAGS_LENGTH).isPresent(),
            info.isTrue(FileInfo.TAGS_COMPRESSED),
            info.number(FileInfo.KEY_VALUE_VERSION).orElse(0) == 1);
      }
    }
    throw Trailer.refuse(file, "uses the block encoding " + Names.quote(name));
  }

  Codec newCodec() {
    return Codec.of(trailer.compression(), ZstdFraming.BLOCK);
  }

  IndexCursor newIndexCursor(PositionedInput file, Codec codec) {
    BlockReader blocks = new BlockReader(file, codec);
    return new IndexCursor(
        (offset, size, type) -> IndexBlock.load(blocks, offset, size, type),
        root,
        trailer.indexLevels());
  }
}
