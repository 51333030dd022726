package io.cairn.hfile;

import static io.cairn.hfile.Cells.put;
import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.cell.ByteBuilder;
import io.cairn.cell.ByteString;
import io.cairn.cell.ByteView;
import io.cairn.cell.Cell;
import io.cairn.cell.KeyRanges;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bytes that were observed from HBase 2.6.1, and forms that only HBase writes. */
class FormatVectorsTest {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final String K1 = "0002 7231 01 66 61 00000000000003E8 04";
  private static final String K2 = "0002 7232 01 66 61 00000000000003E9 04";
  private static final String PLAIN = "00000010 00000001" + K1 + "76 00000010 00000001" + K2 + "76";
  private static final List<Cell> CELLS =
      List.of(put("r1", "a", 1000, "v"), put("r2", "a", 1001, "v"));
  private static final HFileOptions UNCOMPRESSED =
      HFileOptions.DEFAULT.withCompression(Compression.NONE);

  /** The bytes, followed by the padding that readers need. */
  private static ByteView hex(String text) {
    ByteBuilder bytes = new ByteBuilder().put(HEX.parseHex(text.replace(" ", "")));
    bytes.reserve(BlockLayout.PADDING);
    return bytes.view();
  }

  @ParameterizedTest
  @CsvSource({
    "NONE," + PLAIN,
    "PREFIX, 0002 00000032 10 01 00" + K1 + "76 0D 01 03 32 01 66 61 00000000000003E9 04 76",
    "DIFF, 0003 00000032 01 66 10 10 01 00 0002 7231 61 E803 04 76 8F 03 32 61 01 76",
    "FAST_DIFF, 0004 00000032 00 10 01 00" + K1 + "76 7F 03 32 61 E9",
    "ROW_INDEX_V1, 0007" + PLAIN + "00000002 00000000 00000019 00000032"
  })
  void encodesAsHBaseDoes(BlockEncoding encoding, String payload) throws IOException {
    MemoryFile file = MemoryFile.of(CELLS, UNCOMPRESSED.withEncoding(encoding));
    BlockReader blocks = new BlockReader(file, new Codec.Identity());
    BlockType type = encoding.blockType();
    assertThat(blocks.read(0, blocks.sizeAt(0, type), type).copy()).isEqualTo(hex(payload).copy());
    assertThat(file.scan(KeyRanges.ALL)).isEqualTo(Cells.texts(CELLS));
  }

  @Test
  void framesABlockAsHBaseDoes() throws IOException {
    String header = "44415441424C4B2A 00000036 00000032 FFFFFFFFFFFFFFFF 02 00004000 00000053";
    assertThat(MemoryFile.of(CELLS, UNCOMPRESSED.withEncoding(BlockEncoding.NONE)).bytes)
        .startsWith(hex(header + PLAIN + "1E571B17").toByteArray())
        .endsWith(3, 0, 0, 3);
  }

  @ParameterizedTest
  @CsvSource({
    "726F7731, 09444512, A1BE7502",
    "68656C6C6F, E56129CB, A4D8EE06",
    "80, FDAB6E14, 97CFE73A",
    "6162FF, B0DD19AD, 8E23819D",
    "DEADBEEFF081, 47AFE8CB, F1306FB4"
  })
  void hashesAsHBaseDoes(String key, String first, String second) {
    int hash = BloomHash.hash(hex(key), 0);
    assertThat(HEX.toHexDigits(hash)).isEqualTo(first);
    assertThat(HEX.toHexDigits(BloomHash.hash(hex(key), hash))).isEqualTo(second);
  }

  @ParameterizedTest
  @ValueSource(ints = {64, 100})
  void aBloomFilterOfAnySizeHasAKeyAtTheRemaindersOfItsHashes(int size) {
    for (int i = 0; i < 100; i++) {
      ByteView key = ByteString.utf8(Cells.row(i)).view();
      int bit = Math.abs(BloomHash.hash(key, 0) % (size * Byte.SIZE));
      byte[] bits = new byte[size];
      ByteView filter = new ByteView().set(bits, 0, size);
      assertThat(BloomHash.mayContain(filter, 1, key)).isFalse();
      bits[bit / Byte.SIZE] = (byte) (1 << (bit % Byte.SIZE));
      assertThat(BloomHash.mayContain(filter, 1, key)).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource({"127, 7F", "128, 8F80", "256, 8E0100", "-112, 90", "-113, 8770"})
  void writesHadoopsVariableLengthNumbers(long value, String bytes) {
    ByteBuilder out = new ByteBuilder();
    VLong.write(out, value);
    assertThat(out.copy()).isEqualTo(hex(bytes).copy());
    assertThat(ByteReader.of(hex(bytes)).readVLong()).isEqualTo(value);
  }

  /** Old releases compared keys as plain bytes, so a qualifier may share the last timestamp's. */
  @ParameterizedTest
  @CsvSource({
    "PREFIX, 0002 00000000 10 01 00" + K1 + "76 0A 01 09 01 00000000000003E8 04 77",
    "DIFF, 0003 00000000 01 66 10 10 01 00 0002 7231 61 E803 04 76 0E 13 09 01 00 77"
  })
  void sharedBytesMayRunIntoTheTimestamp(BlockEncoding encoding, String payload) {
    BlockDecoder decoder = new CellFormat(encoding, false, false, false).newDecoder();
    decoder.start(hex(payload));
    assertThat(decoder.decodeNext()).isFalse();
    assertThat(decoder.cell).hasToString(put("r1", "a\\x00\\x00\\x01", 1000, "w").toString());
  }

  @Test
  void aFullTagDictionaryGivesUpItsLeastRecentlyUsedSlot() {
    StringBuilder block = new StringBuilder();
    for (int tag = 0; tag < 127; tag++) {
      block.append("FF 01").append(HEX.toHexDigits((byte) tag));
    }
    // A hit on slot 0 leaves slot 1 the oldest, so the tag 0xEE takes that.
    ByteReader in = ByteReader.of(hex(block + "0000 FF 01 EE 0000 0001 0002"));
    TagDictionary dictionary = new TagDictionary();
    List<String> tags = new ArrayList<>();
    while (in.hasMore()) {
      tags.add(HEX.formatHex(dictionary.expand(in, 3).toByteArray()));
    }
    assertThat(tags).endsWith("00017E", "000100", "0001EE", "000100", "0001EE", "000102");
  }

  @Test
  void readsTheOlderFormOfFileInfo() {
    FileInfo info = FileInfo.read(hex("00000001 01 6B 00 04 0000002A"), "old");
    assertThat(info.number("k")).hasValue(42);
  }
}
