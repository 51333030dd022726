package io.cairn.spark.options;

import io.cairn.spark.engine.HadoopSettings;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** How the names of options are written, for reads and writes alike. */
public final class OptionNames {
  private OptionNames() {}

  /** CREATE TABLE gives each of its options a second time, with a prefix. */
  static String bare(String name) {
    return name.replaceFirst("^option\\.", "");
  }

  /** Names match in any letter case, and with or without the hyphens of a flag. */
  public static boolean match(String name, String other) {
    return name.replace("-", "").equalsIgnoreCase(other.replace("-", ""));
  }

  static boolean isHadoops(String name) {
    return name.startsWith("fs.") || name.startsWith("dfs.");
  }

  /** The session's Hadoop settings, with those among some options. */
  static Configuration hadoopConf(Map<String, String> options) {
    Configuration conf = HadoopSettings.ofSession();
    options.keySet().stream()
        .filter(OptionNames::isHadoops)
        .forEach(name -> conf.set(name, options.get(name)));
    return conf;
  }
}
