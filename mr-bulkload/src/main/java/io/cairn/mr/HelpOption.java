package io.cairn.mr;

import picocli.CommandLine.Option;

/** The help flag alone: picocli's standard pair would take --version, which some commands need. */
public final class HelpOption {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;
}
