/** What the integration tests and the benchmark share: a real HBase, and JVMs to run things in. */
@NullMarked
package io.cairn.it;

import org.jspecify.annotations.NullMarked;
