package io.cairn.spark.options;

import io.cairn.error.Names;
import io.cairn.error.Quantities;
import io.cairn.error.UsageException;
import io.cairn.hfile.HFileOptions;
import io.cairn.load.FamilySettings;
import io.cairn.spark.options.WriteOption.Scope;
import io.cairn.table.Family;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a write's options say of families: which columns they hold, the settings for all, and those
 * for one, such as {@code family.cold.ttl}.
 */
public final class FamilyOptions {
  private static final Pattern OF_ONE = Pattern.compile("(?i)family\\.(.+)\\.([^.]+)");

  /** The options that give a family the default settings. */
  static final Map<WriteOption, Object> DEFAULTS = settingsOf(Family.named("d"));

  private final Map<String, String> given;

  /** Takes options under their proper names. */
  FamilyOptions(Map<String, String> given) {
    this.given = given;
  }

  static boolean isOfOneFamily(String name) {
    return OF_ONE.matcher(name).matches();
  }

  /** That of a setting of one family, if this is one. */
  static Optional<String> properName(String name) {
    return Optional.of(OF_ONE.matcher(name))
        .filter(Matcher::matches)
        .map(
            parts ->
                nameFor(
                    parts.group(1),
                    WriteOption.named("family setting", parts.group(2), Scope.FAMILIES::equals)));
  }

  static String nameFor(String family, WriteOption setting) {
    return "family." + family + "." + setting;
  }

  /** The option {@code family}: a family for each column that it names, in any letter case. */
  Map<String, String> ofColumns() {
    Map<String, String> families = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    String pairs = given.get(WriteOption.FAMILY.toString());
    for (String pair : pairs == null ? new String[0] : pairs.split(",")) {
      String[] sides = pair.split("=", 2);
      if (sides.length < 2) {
        throw new UsageException("'family' is a list of COLUMN=FAMILY, not " + Names.quote(pair));
      }
      families.put(sides[0].strip(), Family.named(sides[1].strip()).name());
    }
    return families;
  }

  /** The families that have settings of their own. */
  public List<String> named() {
    return given.keySet().stream()
        .map(OF_ONE::matcher)
        .filter(Matcher::matches)
        .map(match -> match.group(1))
        .toList();
  }

  public FamilySettings forAll() {
    return settings(WriteOption::toString);
  }

  /** The families with the settings for all of them, and then with their own. */
  List<Family> applyTo(List<Family> families) {
    named().forEach(name -> Family.find(families, name));
    return families.stream()
        .map(forAll()::apply)
        .map(family -> settings(setting -> nameFor(family.name(), setting)).apply(family))
        .toList();
  }

  private FamilySettings settings(Function<WriteOption, String> names) {
    return new FamilySettings(
        given.get(names.apply(WriteOption.COMPRESSION)),
        given.get(names.apply(WriteOption.ZSTD_FRAMING)),
        given.get(names.apply(WriteOption.BLOCK_ENCODING)),
        given.get(names.apply(WriteOption.BLOOM)),
        count(names.apply(WriteOption.BLOOM_PREFIX_LENGTH)),
        count(names.apply(WriteOption.BLOCK_SIZE)),
        count(names.apply(WriteOption.VERSIONS)),
        count(names.apply(WriteOption.TTL)),
        flag(names.apply(WriteOption.IN_MEMORY)));
  }

  private @Nullable Boolean flag(String name) {
    String text = given.get(name);
    return text == null ? null : Quantities.flag(name, text.strip());
  }

  private @Nullable Integer count(String name) {
    String text = given.get(name);
    return text == null ? null : Quantities.count(Names.quote(name), text.strip(), 0);
  }

  /** The options that give a family its settings. */
  static Map<WriteOption, Object> settingsOf(Family family) {
    HFileOptions files = family.options();
    return Map.of(
        WriteOption.COMPRESSION,
        files.compression(),
        WriteOption.ZSTD_FRAMING,
        files.zstdFraming(),
        WriteOption.BLOCK_ENCODING,
        files.encoding(),
        WriteOption.BLOOM,
        files.bloom(),
        WriteOption.BLOOM_PREFIX_LENGTH,
        files.bloomPrefixLength(),
        WriteOption.BLOCK_SIZE,
        files.blockSize(),
        WriteOption.VERSIONS,
        family.retention().versions(),
        WriteOption.TTL,
        family.retention().ttlSeconds(),
        WriteOption.IN_MEMORY,
        family.inMemory());
  }
}
