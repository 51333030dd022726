package io.cairn.hbase;

import io.cairn.cell.Cell;
import io.cairn.cell.Utf8Validator;
import io.cairn.error.CairnException;
import io.cairn.error.CorruptFileException;
import io.cairn.error.Names;
import io.cairn.hfile.BlockEncoding;
import io.cairn.hfile.BloomType;
import io.cairn.hfile.Compression;
import io.cairn.hfile.HFileOptions;
import io.cairn.hfile.ProtoMessage;
import io.cairn.scan.Retention;
import io.cairn.scan.Retention.KeepDeleted;
import io.cairn.table.Family;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a family from HBase's ColumnFamilySchema message, whose settings are all text. */
final class FamilySchema {
  private static final String PREFIX_LENGTH = "RowPrefixBloomFilter.prefix_length";

  private final String name;
  private final Map<String, String> attributes;
  private final String file;

  private FamilySchema(ProtoMessage schema, String file) {
    this.name = schema.requireShape("bBB").bytes(1).toUtf8();
    this.attributes = pairs(schema.messages(2));
    this.file = file;
    if (!Family.isValidName(name) || !new Utf8Validator().isValid(schema.bytes(1).view())) {
      throw new CorruptFileException(file, Names.quote(name) + " is no family name");
    }
    // This one setting may also stand among the free-form ones.
    Optional.ofNullable(pairs(schema.messages(3)).get(PREFIX_LENGTH))
        .ifPresent(length -> attributes.put(PREFIX_LENGTH, length));
  }

  /** Refuses a family that Cairn would read wrongly; {@code source} names it in the error. */
  static Family read(ProtoMessage message, String file, String source) {
    FamilySchema schema = new FamilySchema(message, file);
    if (!schema.text("ENCRYPTION").isEmpty()) {
      throw schema.refusal(source, "encryption");
    }
    if (Boolean.parseBoolean(schema.text("NEW_VERSION_BEHAVIOR"))) {
      throw schema.refusal(source, "NEW_VERSION_BEHAVIOR");
    }
    return new Family(schema.name, schema.options(), schema.retention());
  }

  private static Map<String, String> pairs(List<ProtoMessage> pairs) {
    Map<String, String> map = new HashMap<>();
    pairs.forEach(pair -> map.put(pair.bytes(1).toUtf8(), pair.bytes(2).toUtf8()));
    return map;
  }

  private Retention retention() {
    int versions = number("VERSIONS", 1, 1);
    int ttl = text("TTL").equals("-1") ? Retention.FOREVER : number("TTL", Retention.FOREVER, 1);
    return new Retention(
        versions,
        Math.min(versions, number("MIN_VERSIONS", 0, 0)),
        ttl,
        choice("KEEP_DELETED_CELLS", KeepDeleted.FALSE)
            .orElseThrow(() -> badValue("KEEP_DELETED_CELLS")));
  }

  /**
   * These settings describe future files, and no read depends on them. Where Cairn cannot write
   * what they ask for, it takes what every HBase reads.
   */
  private HFileOptions options() {
    HFileOptions defaults = HFileOptions.DEFAULT;
    int prefixLength = Math.min(Cell.MAX_ROW_LENGTH, number(PREFIX_LENGTH, 0, 0));
    return new HFileOptions(
        choice("DATA_BLOCK_ENCODING", BlockEncoding.NONE).orElse(BlockEncoding.NONE),
        choice("COMPRESSION", Compression.NONE).map(Compression::orWritable).orElse(Compression.GZ),
        defaults.zstdFraming(),
        choice("BLOOMFILTER", BloomType.ROW)
            .filter(type -> type != BloomType.ROWPREFIX_FIXED_LENGTH || prefixLength > 0)
            .orElse(BloomType.ROW),
        prefixLength,
        Math.min(HFileOptions.LARGEST_BLOCK_SIZE, number("BLOCKSIZE", defaults.blockSize(), 1)));
  }

  private String text(String key) {
    return attributes.getOrDefault(key, "");
  }

  private int number(String key, int whenAbsent, int least) {
    try {
      int value = text(key).isEmpty() ? whenAbsent : Integer.parseInt(text(key));
      if (value < least) {
        throw badValue(key);
      }
      return value;
    } catch (NumberFormatException e) {
      throw badValue(key);
    }
  }

  /** Empty for a name that Cairn does not know. */
  private <E extends Enum<E>> Optional<E> choice(String key, E whenAbsent) {
    return text(key).isEmpty()
        ? Optional.of(whenAbsent)
        : Arrays.stream(whenAbsent.getDeclaringClass().getEnumConstants())
            .filter(constant -> constant.name().equalsIgnoreCase(text(key)))
            .findFirst();
  }

  private CorruptFileException badValue(String key) {
    return new CorruptFileException(
        file, "family %s has %s = %s".formatted(Names.quote(name), key, Names.quote(text(key))));
  }

  private CairnException refusal(String source, String feature) {
    return new CairnException(
        "family %s of %s uses %s, which Cairn does not read"
            .formatted(Names.quote(name), source, feature));
  }
}
