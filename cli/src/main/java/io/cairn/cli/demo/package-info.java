/** The generated workload of the demo and the benchmarks. */
@NullMarked
package io.cairn.cli.demo;

import org.jspecify.annotations.NullMarked;
