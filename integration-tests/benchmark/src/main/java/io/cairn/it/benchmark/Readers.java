package io.cairn.it.benchmark;

import static java.util.Objects.requireNonNull;

import io.cairn.it.Jvm;
import io.cairn.it.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Has Cairn and HBase's snapshot scanner read some subjects, each side in one warm JVM. */
record Readers(Runner runner, boolean peers) {
  /** What a side did. It is empty if the side was left out. */
  record Results(Map<String, Measurement> all) {
    Measurement of(Subject subject, String workload) {
      return requireNonNull(find(subject, workload));
    }

    @Nullable Measurement find(Subject subject, String workload) {
      return all.get(subject.name() + " " + workload);
    }
  }

  /** The workloads have commas between them. An export goes to {@code out}. */
  Results cairn(String log, String workloads, Path out, List<Subject> subjects, String... flags)
      throws IOException, InterruptedException {
    return run(log + "-cairn", Runner.cairn().with(flags), "CairnSide", workloads, out, subjects);
  }

  Results hbase(String log, String workloads, Path out, List<Subject> subjects)
      throws IOException, InterruptedException {
    if (!peers) {
      return new Results(Map.of());
    }
    return run(log + "-hbase", scanner(), "HBaseSide", workloads, out, subjects);
  }

  /** Spark and HBase, and the warm workloads. */
  static Jvm scanner() throws IOException {
    String module = ReadSuites.WORKLOADS_MODULE;
    return Jvm.on(Project.classes(module), Project.libraries(module));
  }

  private Results run(
      String log, Jvm jvm, String side, String workloads, Path out, List<Subject> subjects)
      throws IOException, InterruptedException {
    Object[] arguments = subjects.stream().flatMap(each -> each.arguments().stream()).toArray();
    return new Results(
        runner.warm(log, jvm, "io.cairn.it.workload." + side, workloads, out, arguments));
  }
}
