package io.cairn.spark.options;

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
}
