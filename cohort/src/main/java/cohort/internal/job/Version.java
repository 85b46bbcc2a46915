package cohort.internal.job;

/** Cohort's version. A constant, since a manifest is slow to read and lost in a merged jar. */
public final class Version {
  public static final String NUMBER = "0.1.0";

  private Version() {}
}
