package io.cairn;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayeringTest {
  /** Lowest first. */
  private static final List<String> LAYERS =
      Stream.of(
              ".error",
              ".cell",
              ".fs",
              ".hfile",
              ".scan",
              ".schema",
              ".api",
              ".log",
              ".index",
              ".table",
              ".write",
              ".memstore",
              ".plan",
              ".hbase",
              ".parquet",
              ".mirror",
              ".verify",
              ".upkeep",
              ".replica",
              ".input",
              ".load",
              ".store",
              "",
              ".warehouse")
          .map(name -> "io.cairn" + name)
          .toList();

  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.cairn");

  @Test
  void everyPackageIsALayer() {
    classes().should().resideInAnyPackage(LAYERS.toArray(String[]::new)).check(CORE);
  }

  @Test
  void packagesDependOnlyOnThoseBelow() {
    for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
      noClasses()
          .that()
          .resideInAnyPackage(LAYERS.subList(0, layer + 1).toArray(String[]::new))
          .should()
          .dependOnClassesThat()
          .resideInAPackage(LAYERS.get(layer + 1))
          .check(CORE);
    }
  }

  @Test
  void theCoreKnowsNeitherSparkNorMapReduceNorHBase() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.apache.spark..",
            "scala..",
            "org.apache.hadoop.mapred..",
            "org.apache.hadoop.mapreduce..",
            "org.apache.hadoop.hbase..")
        .check(CORE);
  }
}
