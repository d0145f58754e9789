"""The committee's members: taggers, intent classifiers, and the models that they are built from."""
