"""Training taggers, and making more data to train them on."""
