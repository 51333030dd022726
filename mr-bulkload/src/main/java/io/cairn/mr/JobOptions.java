package io.cairn.mr;

import io.cairn.error.CairnException;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The flags that configure Hadoop. */
@Command(optionListHeading = "Hadoop")
final class JobOptions {
  @Option(names = "-D", paramLabel = "KEY=VALUE", description = "A Hadoop setting.")
  private Map<String, String> settings = new LinkedHashMap<>();

  @Option(names = "-conf", paramLabel = "FILE", description = "A file of Hadoop settings.")
  private List<File> files = new ArrayList<>();

  @Option(
      names = "--java-home",
      paramLabel = "FOLDER",
      description = "A Java 17 or later on the cluster's nodes, if their own is older.")
  private @Nullable String javaHome;

  Configuration configuration() {
    Configuration conf = new Configuration();
    for (File file : files) {
      if (!file.isFile()) {
        throw new CairnException("the configuration file " + file + " does not exist");
      }
      conf.addResource(new Path(file.toURI()));
    }
    settings.forEach(conf::set);
    if (javaHome != null) {
      for (String env :
          List.of(MRJobConfig.MR_AM_ENV, MRJobConfig.MAP_ENV, MRJobConfig.REDUCE_ENV)) {
        conf.set(env + ".JAVA_HOME", javaHome);
      }
    }
    return conf;
  }
}
