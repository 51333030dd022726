package io.cairn.spark.engine;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;

/**
 * The driver's Hadoop settings, for executors. Only those that are not Hadoop's defaults travel:
 * they are few enough to go with the task, where a whole configuration would need a broadcast.
 */
public record HadoopSettings(Map<String, String> changed) implements Serializable {
  private static final Configuration DEFAULTS = new Configuration();

  static {
    // Reads the XML files now, so that no copy has to.
    DEFAULTS.size();
  }

  /** A copy of the active session's, for the driver. */
  public static Configuration ofSession() {
    return SparkSession.active().sessionState().newHadoopConf();
  }

  public static HadoopSettings of(Configuration conf) {
    Map<String, String> changed = new HashMap<>();
    for (Map.Entry<String, String> setting : conf) {
      String[] sources = conf.getPropertySources(setting.getKey());
      if (sources == null || !sources[sources.length - 1].endsWith("-default.xml")) {
        changed.put(setting.getKey(), setting.getValue());
      }
    }
    return new HadoopSettings(changed);
  }

  public Configuration toConfiguration() {
    Configuration conf = new Configuration(DEFAULTS);
    conf.setClassLoader(Thread.currentThread().getContextClassLoader());
    changed.forEach(conf::set);
    return conf;
  }
}
