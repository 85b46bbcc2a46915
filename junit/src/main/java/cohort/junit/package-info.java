/** {@link cohort.junit.MpiTest} runs a JUnit test method on several ranks, with no launcher. */
package cohort.junit;
