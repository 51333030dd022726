package io.cairn.cli.shell;

import io.cairn.cell.SplitPoints;
import io.cairn.cli.shell.syntax.Value;
import io.cairn.write.KeySample;
import io.cairn.write.SplitAlgorithm;
import io.cairn.write.SplitChoice;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;

/** What the hashes of {@code create} say about regions. */
final class PreSplit {
  private static final Map<String, SplitAlgorithm> ALGORITHMS =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  static {
    ALGORITHMS.put("HexStringSplit", SplitAlgorithm.HEX);
    ALGORITHMS.put("DecimalStringSplit", SplitAlgorithm.DECIMAL);
    ALGORITHMS.put("UniformSplit", SplitAlgorithm.UNIFORM);
  }

  private @Nullable Value keys;
  private @Nullable Value file;
  private @Nullable Value count;
  private @Nullable Value algorithm;

  void take(Options options) {
    keys = options.take("SPLITS").orElse(keys);
    file = options.take("SPLITS_FILE").orElse(file);
    count = options.take("NUMREGIONS").orElse(count);
    algorithm = options.take("SPLITALGO").orElse(algorithm);
  }

  SplitPoints resolve(Configuration conf) throws IOException {
    Value second =
        Stream.of(keys, file, count).filter(it -> it != null).skip(1).findFirst().orElse(null);
    if (second != null) {
      throw second.mistake("give only one of SPLITS, SPLITS_FILE and NUMREGIONS");
    } else if (count != null && algorithm != null) {
      return algorithmOf(algorithm).split((int) count.number(1, SplitChoice.MOST_REGIONS));
    } else if (count != null) {
      throw count.mistake("NUMREGIONS needs a SPLITALGO, such as 'HexStringSplit'");
    } else if (algorithm != null) {
      throw algorithm.mistake("SPLITALGO needs NUMREGIONS");
    } else if (file != null) {
      // As in HBase's shell, a plain path is on this machine.
      Configuration local = new Configuration(conf);
      FileSystem.setDefaultUri(local, FileSystem.DEFAULT_FS);
      return SplitChoice.parse(null, file.text(), null, null, local).resolve(null, KeySample.EMPTY);
    }
    return keys == null
        ? SplitPoints.NONE
        : SplitPoints.of(keys.list().stream().map(RowKeys::ofSplit).toList());
  }

  private static SplitAlgorithm algorithmOf(Value name) {
    SplitAlgorithm found =
        ALGORITHMS.get(name.word().replace("org.apache.hadoop.hbase.util.RegionSplitter$", ""));
    if (found == null) {
      throw name.unknown("split algorithm", ALGORITHMS.keySet());
    }
    return found;
  }
}
