/** Copies of a table: replicas that follow it, and copies of one version. */
@NullMarked
package io.cairn.replica;

import org.jspecify.annotations.NullMarked;
